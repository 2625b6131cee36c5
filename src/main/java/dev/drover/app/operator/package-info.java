/** The Spring wiring of the running operator. */
@NullMarked
package dev.drover.app.operator;

import org.jspecify.annotations.NullMarked;
