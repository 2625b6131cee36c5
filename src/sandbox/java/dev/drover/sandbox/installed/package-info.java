/** This package locates the installed tools, both for the sandbox and for the fakes that it starts. */
@NullMarked
package dev.drover.sandbox.installed;

import org.jspecify.annotations.NullMarked;
