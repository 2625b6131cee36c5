/** Runs a team's test cases against its routes, with no cluster. */
@NullMarked
package dev.drover.routing.verify;

import org.jspecify.annotations.NullMarked;
