/** What vendors' policies mean, and how their gateways route. Pure. The {@code Catalogue} has an {@code Entry} for each kind and a profile for each gateway, as data. For the policies on one path, {@code Resolver} applies each kind's strategies, and {@code Assessment} turns the result into the five protections. */
package dev.serai.policy;
