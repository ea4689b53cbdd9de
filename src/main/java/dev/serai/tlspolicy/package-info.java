/** Which GatewayTLSPolicies are accepted, and which listeners then ask clients for a certificate. */
package dev.serai.tlspolicy;
