/**
 * Sets Drover's components up in someone else's Camel application. Only {@code drover-library.jar} uses this package,
 * and nothing that it reaches may need Spring.
 */
@NullMarked
package dev.drover.library;

import org.jspecify.annotations.NullMarked;
