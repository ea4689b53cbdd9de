/** JSON Schemas of the files that users write, for their editors. Each is made from what reads that file. */
package dev.serai.schema;
