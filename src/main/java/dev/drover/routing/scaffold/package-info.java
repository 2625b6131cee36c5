/** Writes the first files of a new operator or hook, from the skeletons in the resource folder {@code scaffold}. */
@NullMarked
package dev.drover.routing.scaffold;

import org.jspecify.annotations.NullMarked;
