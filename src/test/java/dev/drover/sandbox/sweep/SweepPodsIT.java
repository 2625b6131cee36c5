package dev.drover.sandbox.sweep;

import dev.drover.sandbox.PodNode;
import dev.drover.testing.Fixtures;
import dev.drover.testing.Slow;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Runs the {@link Sweep} on the etcd scenarios, which need real Pods. */
@Slow
@Timeout(value = 2, unit = TimeUnit.HOURS)
class SweepPodsIT {
    @Test
    void eachEtcdScenarioEndsAsItsBaselineDid() {
        PodNode.unavailableReason().ifPresent(Fixtures::skipOrFailInCi);
        SweepIT.sweep(
                true,
                Stream.of(FaultType.values())
                        .filter(faultType -> faultType != FaultType.awsOutage && faultType != FaultType.targetOutage)
                        .toList());
    }
}
