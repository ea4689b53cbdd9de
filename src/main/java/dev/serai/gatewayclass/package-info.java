/** Whether a GatewayClass is accepted, judged by the ContourDeployment that it names. */
package dev.serai.gatewayclass;
