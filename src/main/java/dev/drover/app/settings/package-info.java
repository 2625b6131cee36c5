/** The settings: where they come from, and which values they take. */
@NullMarked
package dev.drover.app.settings;

import org.jspecify.annotations.NullMarked;
