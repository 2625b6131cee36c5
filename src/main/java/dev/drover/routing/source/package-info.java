/** Route files as text and as trees with line numbers, and the set that the built-in and a team's files make together. */
@NullMarked
package dev.drover.routing.source;

import org.jspecify.annotations.NullMarked;
