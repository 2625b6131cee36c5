package dev.drover.routing.scaffold;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.app.settings.LoadedSettings;
import dev.drover.app.wiring.DroverRouteEnvironment;
import dev.drover.routing.source.RouteSet;
import dev.drover.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests that {@code drover new} writes folders that work, and that it harms no existing file. */
class NewCommandTest {
    @TempDir
    Path folder;

    @Test
    void twoOperatorsAndAHookInOneFolderPassCheckAndVerify() throws IOException {
        String printed = Cli.run("new", "operator", "Policy.acme.io", folder, "--service-account=ops/drover")
                .assertSuccessAndGetOutput();
        String rbac = Files.readString(folder.resolve("rbac.yaml"));
        assertThat(rbac)
                .endsWith(
                        Cli.run("rbac", folder, "--service-account=ops/drover").assertSuccessAndGetOutput())
                .contains("policies/status");
        assertThat(printed)
                .contains("drover verify " + folder, "kubectl apply -f " + folder.resolve("policy.example.yaml"));

        assertThat(Cli.run("new", "operator", "No", folder, "--group=acme.io", "--cluster-scoped")
                        .assertSuccessAndGetOutput())
                .contains("drover rbac " + folder);
        Cli.run("new", "hook", "after-transition", folder).assertSuccessAndGetOutput();

        assertThat(folder.resolve("rbac.yaml")).hasContent(rbac);
        assertThat(folder.resolve("no.crd.yaml")).content().contains("scope: Cluster");
        assertThat(Cli.run("check", folder).assertSuccessAndGetOutput()).contains(" 0 error(s), 0 warning(s)");
        assertThat(Cli.run("verify", folder).assertSuccessAndGetOutput()).contains("3 case(s), 0 failed");
        String firstLine =
                Files.readAllLines(folder.resolve("policy.camel.yaml")).get(0);
        assertThat(folder.resolve(firstLine.replace("# yaml-language-server: $schema=", "")))
                .content()
                .contains("json-schema.org");
    }

    /** Each capability's hooks are verified with only that capability on, because a case loads every route that is on. */
    @Test
    void everyHookGetsARouteAndACaseThatPass() throws IOException {
        Set<String> done = new HashSet<>();
        for (String capability : List.of("releases", "addons", "stacks", "clusters", "applications", "etcd")) {
            RouteSet builtIn = builtIn(Map.of("drover.capabilities", capability));
            Path own = Files.createDirectory(folder.resolve(capability));
            List<String> hooks = builtIn.hooks().stream()
                    .filter(hook -> !done.contains(hook))
                    // Every capability has the routes of a rollout, but only a bundle calls them.
                    .filter(hook -> !hook.contains("rollout") || capability.equals("applications"))
                    .toList();
            for (String hook : hooks) {
                for (Map.Entry<String, String> file :
                        HookSkeleton.of(hook, builtIn).files().entrySet()) {
                    Files.writeString(own.resolve(file.getKey()), file.getValue());
                }
            }
            assertThat(Cli.run("verify", own, "--drover.capabilities=" + capability)
                            .assertSuccessAndGetOutput())
                    .contains(hooks.size() + " case(s), 0 failed");
            done.addAll(hooks);
        }

        assertThat(done).isEqualTo(builtIn(Map.of()).hooks()).contains("hook:after-stall");
        assertThat(Cli.run("check", folder).assertSuccessAndGetOutput()).contains(" 0 error(s), 0 warning(s)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            operator | tenant                | starts with a capital letter
            operator | My-Kind               | cannot be a kind
            operator | Tenant.example        | cannot be an API group
            operator | Tenant.Example.com    | cannot be an API group
            operator | Tenant.apps.k8s.io    | reserved for Kubernetes
            operator | Release.drover.dev    | is taken by route
            hook     | before-adon-install   | Did you mean before-addon-install?
            hook     | ../up                 | There is no hook
            """)
    void aBadNameIsRefusedAndNothingIsWritten(String subject, String name, String message) {
        assertThat(Cli.run("new", subject, name, folder.resolve("new")).assertFailureAndGetOutput())
                .contains(message);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void nothingIsWrittenIfOneFileExists() throws IOException {
        Path mine = Files.writeString(folder.resolve("tenant.example.yaml"), "mine");

        assertThat(Cli.run("new", "operator", "Tenant", folder).assertFailureAndGetOutput())
                .contains(mine + " exists");
        assertThat(mine).hasContent("mine");
        assertThat(folder.toFile().list()).hasSize(1);
    }

    private static RouteSet builtIn(Map<String, String> settings) {
        return new DroverRouteEnvironment(LoadedSettings.offline(List.of(settings))).builtIn();
    }
}
