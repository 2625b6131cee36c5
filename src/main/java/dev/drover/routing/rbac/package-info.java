/** Derives the Kubernetes permissions that custom routes need, from their files alone. */
@NullMarked
package dev.drover.routing.rbac;

import org.jspecify.annotations.NullMarked;
