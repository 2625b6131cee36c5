package dev.drover.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drover.app.settings.LoadedSettings;
import dev.drover.capability.Capability;
import dev.drover.component.model.DroverException;
import dev.drover.sandbox.Tools;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests how capabilities are found, enabled and given their settings. */
class CapabilityScannerTest {

    @Test
    void eachFolderOfCrdsHasACapabilityWithTheirApiGroup() {
        List<Capability> found = load(Map.of()).capabilities();

        assertThat(found)
                .extracting(Capability::name)
                .containsExactlyInAnyOrder(Tools.project("deploy/crds").toFile().list());
        assertThat(found)
                .allSatisfy(capability -> assertThat(capability.crds())
                        .filteredOn(crd -> !capability.typesInOtherGroups().contains(crd.name()))
                        .extracting(crd -> crd.text("spec", "group"))
                        .containsOnly(capability.apiGroup()));
    }

    @Test
    void stacksAreOnByDefaultOnlyWithARegion() {
        assertThat(load(Map.of("drover.stacks.region", "")).enabled())
                .extracting(Capability::name)
                .containsExactly("addons", "applications", "clusters", "etcd", "releases");
        assertThat(load(Map.of("drover.stacks.region", "eu-west-1")).enabled())
                .extracting(Capability::name)
                .contains("stacks");
    }

    @Test
    void routesSeeACapabilitysSettingsAsItHasAdjustedThem() {
        assertThat(load(Map.of("drover.shard", "blue")).value("drover.stacks.queue"))
                .contains("drover-cloudformation-blue");
    }

    @ParameterizedTest
    @CsvSource({
        "drover.etcd.volume-sise, 1Gi, drover.etcd.volume-sise",
        "drover.etdc.volume-size, 1Gi, drover.etdc.volume-size",
        "drover.etcd.volume-size, large, a size such as 8Gi",
        "drover.capabilities, dns, 'choose from: addons, applications, clusters, etcd, releases, stacks'",
        "drover.stacks.prefix, 1st, drover.stacks.prefix"
    })
    void anUnknownSettingOrABadValueIsRefusedByName(String name, String value, String expectedMessage) {
        assertThatThrownBy(() -> load(Map.of(name, value)))
                .satisfies(
                        failure -> assertThat(DroverException.describe(failure)).contains(expectedMessage));
    }

    private static LoadedSettings load(Map<String, String> settings) {
        return LoadedSettings.offline(List.of(settings));
    }
}
