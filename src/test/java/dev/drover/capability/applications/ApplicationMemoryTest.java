package dev.drover.capability.applications;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.testing.Fixtures;
import org.junit.jupiter.api.Test;

/** Tests that an application's stored state keeps the JSON keys which differ from the names in Java. */
class ApplicationMemoryTest {

    @Test
    void theReleaseAndTheJobsAccountAreStoredUnderTheKeysPlaceAndRunner() {
        KubeObject stored = Fixtures.object("""
                status: {memory: {place: {cluster: edge, clusterId: far, namespace: shop, release: carts},
                                  attempt: {number: 1, verb: INSTALL, runner: {namespace: tools, account: helm}, stage: Ended}}}""");

        ApplicationMemory memory = ApplicationMemory.of(stored).orElseThrow();
        KubeObject written = KubeObject.of(Json.tree(memory));

        assertThat(memory.releaseRef()).isEqualTo(new ApplicationMemory.ReleaseRef("edge", "far", "shop", "carts"));
        assertThat(memory.lastAttempt().orElseThrow().jobAccount())
                .isEqualTo(new ApplicationMemory.JobAccount("tools", "helm"));
        assertThat(written.keySet()).containsOnly("place", "installed", "attempt", "unchecked");
        assertThat(written.text("place", "release")).isEqualTo("carts");
        assertThat(written.object("attempt")).containsOnlyKeys("number", "verb", "runner", "timeoutSeconds", "stage");
    }

    @Test
    void theLockCheckAndAHooksChangeAreStoredUnderTheKeysUncheckedAndAmended() {
        KubeObject stored = Fixtures.object("""
                status: {memory: {place: {release: carts}, unchecked: true,
                                  attempt: {number: 1, verb: INSTALL, runner: {}, stage: Ended, amended: true}}}""");

        ApplicationMemory memory = ApplicationMemory.of(stored).orElseThrow();
        KubeObject written = KubeObject.of(Json.tree(memory));

        assertThat(memory.needsLockCheck()).isTrue();
        assertThat(memory.lastAttempt().orElseThrow().valuesChangedByHook()).isTrue();
        assertThat(written).containsEntry("unchecked", true);
        assertThat(written.object("attempt")).containsEntry("amended", true).doesNotContainKey("valuesChangedByHook");
    }
}
