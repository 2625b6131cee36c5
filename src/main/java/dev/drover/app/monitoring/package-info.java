/** How a running operator is watched and steered: health, metrics, traces, JMX and the console. */
@NullMarked
package dev.drover.app.monitoring;

import org.jspecify.annotations.NullMarked;
