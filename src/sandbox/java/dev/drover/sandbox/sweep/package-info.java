/** {@code ./drover sweep}: lives of resources, lived once in peace and then again under crashes and faults. */
@NullMarked
package dev.drover.sandbox.sweep;

import org.jspecify.annotations.NullMarked;
