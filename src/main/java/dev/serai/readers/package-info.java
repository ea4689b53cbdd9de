/** Each API's reader, from objects to the model. Pure. A new API is a package here, and a line in {@code Readers}. */
package dev.serai.readers;
