/** Whether one way in serves all the requests of another alike. Pure. */
package dev.serai.checks.migration;
