/** Which rule takes a request and what guards it, the requests that stand for all others, and what is exposed. It knows the model alone. Pure. */
package dev.serai.traffic;
