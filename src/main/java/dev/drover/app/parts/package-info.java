/** The beans and components, as the operator and the commands both put them together. */
@NullMarked
package dev.drover.app.parts;

import org.jspecify.annotations.NullMarked;
