/**
 * What vendors' policies mean. Pure, and internal.
 *
 * <p>The {@code Catalogue} has an {@code Entry} for each kind, as data. For the policies on one path, {@code Resolver}
 * applies each kind's strategies to give a {@code Resolution}, and {@code Assessment} turns those into the five {@code
 * Protections}.
 */
package dev.serai.policy;
