/** Puts routes into a Camel context. The packages below read, check, swap, rehearse and describe them. */
@NullMarked
package dev.drover.routing;

import org.jspecify.annotations.NullMarked;
