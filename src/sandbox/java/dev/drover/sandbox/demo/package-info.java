/** {@code ./drover demo}: the operator on {@code examples/}, with one exhibit for each capability. */
@NullMarked
package dev.drover.sandbox.demo;

import org.jspecify.annotations.NullMarked;
