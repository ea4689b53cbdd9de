/** The rules of Istio that no catalogue entry can state. Pure. */
package dev.serai.policy.istio;
