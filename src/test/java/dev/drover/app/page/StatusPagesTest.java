package dev.drover.app.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.app.settings.LoadedSettings;
import dev.drover.app.wiring.DroverRouteEnvironment;
import dev.drover.component.kube.inmemory.InMemoryCluster;
import dev.drover.component.model.connection.ConnectionStatus;
import dev.drover.engine.reconcile.ReconciledKind;
import dev.drover.routing.dryrun.DryRunContext;
import dev.drover.routing.dryrun.DryRunSetup;
import dev.drover.routing.dryrun.RouteEnvironment;
import dev.drover.routing.dryrun.ScriptedAnswers;
import dev.drover.routing.live.RouteReloadStatus;
import dev.drover.routing.manual.RouteGraph;
import dev.drover.routing.source.RouteElement;
import dev.drover.routing.verify.CaseRunner;
import dev.drover.status.StatusIndex;
import dev.drover.testing.Fixtures;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.mock.web.MockHttpServletRequest;
import org.springframework.mock.web.MockHttpServletResponse;

/** Renders the status pages over a cluster in memory. {@code StatusPageIT} opens them in a browser. */
class StatusPagesTest {
    private static final RouteEnvironment ENVIRONMENT =
            new DroverRouteEnvironment(LoadedSettings.offline(List.of(CaseRunner.DEFAULT_SETTINGS)));
    private static final StatusPageServlet.Replica RUNNING =
            new StatusPageServlet.Replica("first", "test", false, false);

    private static DryRunContext operator;
    private static StatusSources sources;

    @BeforeAll
    static void start() {
        InMemoryCluster cluster = InMemoryCluster.of(ENVIRONMENT.crds(), InstantSource.system());
        IntStream.range(0, 248)
                .forEach(index -> cluster.applyInitial(Fixtures.object(
                        """
                {apiVersion: drover.dev/v1alpha1, kind: Release, metadata: {name: r%03d, namespace: shop},
                 status: {conditions: [{type: Ready, status: "%s", reason: Some}, {type: Stalled, status: "%s"}]}}
                """.formatted(index, index == 200 ? "False" : "True", index == 200 ? "True" : "False"))));
        cluster.applyInitial(Fixtures.object("""
                {apiVersion: hotplug.kubecube.io/v1, kind: Hotplug, metadata: {name: common},
                 spec: {component: [{name: mesh}, {name: gateway, dependsOn: [mesh]}]},
                 status: {conditions: [{type: Ready, status: "True"}], itemStatuses: [{name: mesh, state: Ready}, {name: gateway, state: Ready}]}}
                """));
        operator = DryRunContext.of(
                ENVIRONMENT.builtIn(),
                ENVIRONMENT,
                new DryRunSetup(
                        cluster,
                        cluster.asTarget(() -> ConnectionStatus.CONNECTING),
                        ScriptedAnswers.NONE,
                        InstantSource.system(),
                        List.of()));
        Supplier<List<ReconciledKind>> kinds = () -> ReconciledKind.allOf(operator.camel());
        sources = new StatusSources(
                new StatusIndex(kinds),
                kinds,
                operator.reconcile(),
                ENVIRONMENT::builtIn,
                () -> RouteReloadStatus.NONE);
    }

    @AfterAll
    static void stop() {
        operator.close();
    }

    @Test
    void theOverviewHasTheStalledResourceFirstAndPagesTheRest() throws Exception {
        String first = page("/");

        assertThat(first)
                .contains("1 to 100 of 250", "249</strong> Ready", "1 Stalled", "Next page")
                .doesNotContain("Previous page", "shop/r097");
        assertThat(first.indexOf("shop/r200")).isPositive().isLessThan(first.indexOf("shop/r000"));
        assertThat(page("/", "page", "3"))
                .contains("201 to 250 of 250", "shop/r247", "Previous page")
                .doesNotContain("Next page");
        assertThat(page("/", "health", "Ready", "q", "R24 release")).contains("1 to 8 of 8");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "-1", "x", "99999999999", "999999"})
    void anyPageNumberGivesAPage(String number) throws Exception {
        assertThat(page("/", "page", number)).containsAnyOf("1 to 100 of 250", "No resource matches this filter.");
    }

    @Test
    void anAddonShowsTheAddonsThatItWaitsForAndThatWaitForIt() throws Exception {
        assertThat(page("/resource", "type", "hotplug", "name", "common", "item", "gateway"))
                .containsSubsequence("It waits for", ">common/mesh<", "Waiting for it", "No resource depends on it.");
        assertThat(page("/resource", "type", "hotplug", "name", "common", "item", "mesh"))
                .containsSubsequence("It has no dependencies.", "Waiting for it", ">common/gateway<");
    }

    @Test
    void whatTheAddressSaysStaysText() throws Exception {
        String markup = "\"><script>";

        assertThat(page("/", "q", markup, "kind", markup, "namespace", markup)).doesNotContain(markup);
        assertThat(get(sources, RUNNING, "/resource", "name", markup)).satisfies(missing -> {
            assertThat(missing.getStatus()).isEqualTo(404);
            assertThat(missing.getContentAsString())
                    .contains("There is no resource")
                    .doesNotContain(markup);
        });
    }

    @Test
    void anEmptyClusterAStartAndALostConnectionEachSayWhatTheyAre() throws Exception {
        StatusSources nothing = new StatusSources(
                new StatusIndex(List::of), List::of, sources.reconcile(), sources.routes(), sources.reload());

        assertThat(get(nothing, RUNNING, "/").getContentAsString())
                .contains("There are no resources yet.")
                .doesNotContain("starting", "lost");
        assertThat(get(nothing, new StatusPageServlet.Replica("first", "test", true, true), "/")
                        .getContentAsString())
                .contains("Drover is starting", "The resources are loading.", "lost its connection")
                .doesNotContain("no resources");
    }

    @Test
    void everyBuiltInRouteIsDrawnWithoutOverlapsOrSimpleSyntaxInItsConditions() throws Exception {
        for (RouteElement route : ENVIRONMENT.builtIn().routes()) {
            assertThat(page("/route", "id", route.id()))
                    .contains("<svg", "id=\"L" + route.location().line() + "\"");
            List<DiagramLayout.Box> boxes =
                    DiagramLayout.of(RouteGraph.of(route)).boxes();
            assertThat(boxes).as(route.id()).allSatisfy(box -> {
                assertThat(boxes.stream().filter(other -> overlap(box, other))).containsExactly(box);
                assertThat(
                                box.step().type() == RouteGraph.StepType.BRANCH
                                        ? box.step().label()
                                        : "")
                        .doesNotContain("${", "variable.");
            });
        }
    }

    private static boolean overlap(DiagramLayout.Box one, DiagramLayout.Box other) {
        return one.x() < other.x() + other.width()
                && other.x() < one.x() + one.width()
                && one.y() < other.y() + other.height()
                && other.y() < one.y() + one.height();
    }

    private static String page(String path, String... parameters) throws Exception {
        MockHttpServletResponse response = get(sources, RUNNING, path, parameters);
        assertThat(response.getStatus()).isEqualTo(200);
        return response.getContentAsString();
    }

    private static MockHttpServletResponse get(
            StatusSources from, StatusPageServlet.Replica replica, String path, String... parameters) throws Exception {
        MockHttpServletRequest request = new MockHttpServletRequest("GET", path);
        request.setServletPath(path);
        for (int index = 0; index < parameters.length; index += 2) {
            request.setParameter(parameters[index], parameters[index + 1]);
        }
        MockHttpServletResponse response = new MockHttpServletResponse();
        new StatusPageServlet(from, () -> replica).service(request, response);
        return response;
    }
}
