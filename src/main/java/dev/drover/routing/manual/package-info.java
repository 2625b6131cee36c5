/** Puts routes and their runs into words and diagrams. */
@NullMarked
package dev.drover.routing.manual;

import org.jspecify.annotations.NullMarked;
