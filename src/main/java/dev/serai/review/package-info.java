/** Takes manifests, or a cluster, to an answer: the model, what the routes would write, and what a change does. Commands, route tests and the console share it. */
package dev.serai.review;
