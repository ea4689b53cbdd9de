/** Where requests go, what is exposed, and what a change does to them. Pure. Internal. */
package dev.serai.traffic;
