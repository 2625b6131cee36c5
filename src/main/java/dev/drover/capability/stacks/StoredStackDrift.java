package dev.drover.capability.stacks;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;

/**
 * This record is the stored state of a stack's drift detection. Its JSON keys are a stored format.
 *
 * @param detection the ID of the detection that is running, or ""
 * @param request the value of {@code drover.dev/detect-drift} when the last detection was started
 * @param startedAt when the last detection was started
 * @param differences what the last complete detection found, in words; "" if nothing differed
 * @param missing whether an AWS resource was gone
 * @param error why the last detection failed, or ""
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record StoredStackDrift(
        String detection, String request, Instant startedAt, String differences, boolean missing, String error) {}
