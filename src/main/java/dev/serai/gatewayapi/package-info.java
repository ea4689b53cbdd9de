/** Gateway API's own rules: attachment, hostnames, grants and the order of policies. Pure, and shared by the jobs. */
package dev.serai.gatewayapi;
