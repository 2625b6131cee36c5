/** The program: its command line, its settings, and the Spring wiring of the components and beans. */
@NullMarked
package dev.drover.app;

import org.jspecify.annotations.NullMarked;
