package dev.drover.component.helm.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests which flags a route can pass to Helm. */
class HelmPolicyTest {

    @Test
    void eachCommandGetsOnlyTheFlagsThatItHas() {
        HelmPolicy policy = HelmPolicy.of(" --no-hooks\n--cleanup-on-fail  --skip-schema-validation ", true);

        assertThat(policy.flagsFor(HelmVerb.INSTALL)).containsExactly("--no-hooks", "--skip-schema-validation");
        assertThat(policy.flagsFor(HelmVerb.ROLLBACK)).containsExactly("--no-hooks", "--cleanup-on-fail");
        assertThat(policy.flagsFor(HelmVerb.UNINSTALL)).containsExactly("--no-hooks");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--post-renderer=sh", "--kubeconfig", "--atomic", "--no-hooks=false", "other-release"})
    void anyOtherFlagIsRefusedWithTheListOfAllowedFlags(String flag) {
        assertThatThrownBy(() -> HelmPolicy.of("--no-hooks " + flag, true))
                .hasMessageContainingAll("may not pass " + flag, "--cleanup-on-fail");
    }
}
