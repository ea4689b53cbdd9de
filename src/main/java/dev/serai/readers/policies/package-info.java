/** Reads policies, finds what each stands on, and makes the guards of a way from that. Every API's reader uses it. Pure. */
package dev.serai.readers.policies;
