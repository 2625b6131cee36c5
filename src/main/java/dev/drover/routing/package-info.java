/** Finds routes and loads them into Camel. */
@NullMarked
package dev.drover.routing;

import org.jspecify.annotations.NullMarked;
