/**
 * This package defines the states that all Helm releases share, determines the state of a release in Drover's own
 * cluster, and registers the kind Release.
 */
@NullMarked
package dev.drover.capability.releases;

import org.jspecify.annotations.NullMarked;
