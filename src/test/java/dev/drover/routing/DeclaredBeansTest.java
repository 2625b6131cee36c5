package dev.drover.routing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.app.settings.LoadedSettings;
import dev.drover.app.wiring.DroverRouteEnvironment;
import dev.drover.routing.dryrun.DryRunContext;
import dev.drover.routing.dryrun.DryRunSetup;
import dev.drover.routing.dryrun.RouteEnvironment;
import dev.drover.routing.source.RouteSet;
import dev.drover.routing.source.SourceFile;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the beans that route files declare, in checks and dry runs. */
class DeclaredBeansTest extends RouteFolderTestBase {

    private static final String BEANS = """
            - beans:
                - name: greeter
                  type: dev.drover.routing.DeclaredBeansTest$Greeter
                  properties:
                    to: "#bean:audience"
                - name: audience
                  type: java.util.concurrent.atomic.AtomicReference
                  constructors: {0: "{{audience:world}}"}
            """;

    private static final String GREET = """
            - to: bean:greeter?method=greet
            - to: reconcile:hold?reason=Greeted&message=${body}
            """;

    /** This bean counts how often it has been closed. */
    public static final class Greeter implements AutoCloseable {
        static final AtomicInteger CLOSED = new AtomicInteger();
        private Object to = "";

        public void setTo(Object to) {
            this.to = to;
        }

        public String greet() {
            return "hello " + to;
        }

        @Override
        public void close() {
            CLOSED.incrementAndGet();
        }
    }

    @Test
    void aRouteCallsABeanThatUsesAnotherAndTheBeanIsClosed() {
        write("beans.camel.yaml", BEANS);
        write("a.camel.yaml", entry(GREET));
        int closed = Greeter.CLOSED.get();

        verify("expect: {message: hello world}");

        assertThat(Greeter.CLOSED).hasValueGreaterThan(closed);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "bean: {ref: greeter, method: greet}",
                "setBody: {method: {ref: greeter, method: greet}}",
                "setBody: {simple: '${bean:greeter.greet}'}"
            })
    void stepsAndExpressionsCallABeanByAMethodThatItHas(String call) {
        write("beans.camel.yaml", BEANS);
        String steps = GREET.replace("to: bean:greeter?method=greet", call);

        write("a.camel.yaml", entry(steps));
        verify("expect: {message: hello world}");

        write("a.camel.yaml", entry(steps.replace("greet}", "gret}")));
        assertThat(errors()).contains("a.camel.yaml:6: The bean greeter has no method gret. Did you mean greet?");
    }

    @Test
    void aSettingThatOnlyTheOperatorHasIsAWarning() {
        write("beans.camel.yaml", BEANS.replace(":world", ""));
        write("a.camel.yaml", entry(GREET));

        assertThat(check()).contains("beans.camel.yaml:8: warning: The operator needs the setting audience");
    }

    @Test
    void eachUseOfATemplateHasItsOwnBeans() {
        write("a.camel.yaml", entry("- to: direct:ann\n- to: direct:bob") + """
                - routeTemplate:
                    id: greeting
                    parameters: [name: who]
                    beans:
                      - {name: greeter, type: "#class:dev.drover.routing.DeclaredBeansTest$Greeter", properties: {to: "{{who}}"}}
                    from:
                      uri: direct:{{who}}
                      steps:
                        - to: bean:{{greeter}}?method=greet
                        - to: reconcile:status?field={{who}}&value=${body}
                - templatedRoute: {routeTemplateRef: greeting, parameters: [{name: who, value: ann}]}
                - templatedRoute: {routeTemplateRef: greeting, parameters: [{name: who, value: bob}]}
                """);

        verify("expect: {status: {ann: hello ann, bob: hello bob}}");
    }

    @Test
    void aComponentThatIsABeanIsFakedInADryRun(@TempDir Path outside) {
        write("a.camel.yaml", entry("""
                - setBody: {constant: text}
                - to: archive:%1$s
                - to: file:%1$s
                """.formatted(outside)) + """
                - beans:
                    - {name: archive, type: org.apache.camel.component.file.FileComponent}
                    - {name: file-component, type: org.apache.camel.component.file.FileComponent}
                """);

        verify("expect: {effects: ['archive:%1$s', 'file:%1$s']}".formatted(outside));

        assertThat(outside).isEmptyDirectory();
    }

    @Test
    void aPlanReadsFromAComponentThatIsABeanButSendsItNothing() {
        RouteEnvironment environment = new DroverRouteEnvironment(LoadedSettings.offline(List.of()));
        RouteSet routes = environment.builtIn().with(List.of(new SourceFile("a.camel.yaml", """
                - beans: [{name: outside, type: org.apache.camel.component.language.LanguageComponent}]
                - route: {id: read, from: {uri: "timer:a", steps: [to: "read:outside:constant:real"]}}
                - route: {id: send, from: {uri: "timer:b", steps: [to: "outside:constant:real"]}}
                """)));

        try (DryRunContext dryRun = DryRunContext.of(routes, environment, DryRunSetup.empty())) {
            assertThat(dryRun.send("read", exchange -> {}).getMessage().getBody())
                    .isEqualTo("real");
            assertThat(dryRun.send("send", exchange -> {}).getMessage().getBody())
                    .isNull();
            assertThat(dryRun.effects()).hasSize(1);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            name: audience | name: webhooks       | beans.camel.yaml:6 | Drover has a bean webhooks.
            name: audience | name: kube           | beans.camel.yaml:6 | Drover uses the component kube.
            name: audience | name: log-component  | beans.camel.yaml:6 | Drover uses the component log.
            name: audience | name: greeter        | beans.camel.yaml:6 | is also at beans.camel.yaml:2
            $Greeter       | $Greter              | beans.camel.yaml:3 | There is no class
            properties:    | propertis:           | beans.camel.yaml:4 | Did you mean properties?
            to: "#         | too: "#              | beans.camel.yaml:5 | Did you mean to?
            method=greet   | method=gret          | a.camel.yaml:6     | Did you mean greet?
            """)
    void aMistakeIsReportedAtItsLine(String right, String wrong, String location, String advice) {
        write("beans.camel.yaml", BEANS.replace(right, wrong));
        write("a.camel.yaml", entry(GREET.replace(right, wrong)));

        assertOneError(location, advice);
    }
}
