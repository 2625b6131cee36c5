/** The command line. */
@NullMarked
package dev.drover.app;

import org.jspecify.annotations.NullMarked;
