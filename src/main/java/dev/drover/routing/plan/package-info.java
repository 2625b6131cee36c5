/** Tells what routes would do to a real cluster's resources. */
@NullMarked
package dev.drover.routing.plan;

import org.jspecify.annotations.NullMarked;
