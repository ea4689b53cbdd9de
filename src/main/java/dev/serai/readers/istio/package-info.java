/** Istio's own Gateways and VirtualServices. */
package dev.serai.readers.istio;
