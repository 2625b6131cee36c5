/** Keeps the operator's routes in step with a team's folder. */
@NullMarked
package dev.drover.routing.live;

import org.jspecify.annotations.NullMarked;
