package dev.serai.policy;

/**
 * As much of a request as policies are judged by.
 *
 * @param host the Host header, with its port if it has one
 * @param path without the query
 */
public record Probe(String host, String method, String path) {}
