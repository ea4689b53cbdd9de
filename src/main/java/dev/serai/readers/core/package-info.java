/** What every API refers to: Namespaces, Services, grants, and objects that count by being there. Pure. */
package dev.serai.readers.core;
