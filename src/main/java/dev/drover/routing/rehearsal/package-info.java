/** Runs real routes in a context of their own, in which nothing can reach the outside to change it. */
@NullMarked
package dev.drover.routing.rehearsal;

import org.jspecify.annotations.NullMarked;
