/** Says which resources need attention, why, and what to do. The status page, the command line and JMX all use it. */
@NullMarked
package dev.drover.status;

import org.jspecify.annotations.NullMarked;
