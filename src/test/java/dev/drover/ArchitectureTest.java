package dev.drover;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.junit.AnalyzeClasses;
import com.tngtech.archunit.junit.ArchTest;
import com.tngtech.archunit.lang.ArchRule;
import dev.drover.component.run.GuardedProducer;
import java.time.Instant;
import java.util.stream.Stream;
import org.apache.camel.Producer;
import org.apache.camel.component.direct.DirectProducer;

@AnalyzeClasses(packages = "dev.drover", importOptions = ImportOption.DoNotIncludeTests.class)
class ArchitectureTest {
    private static final String[] CAPABILITIES = {
        "dev.drover.addons..",
        "dev.drover.stacks..",
        "dev.drover.clusters..",
        "dev.drover.applications..",
        "dev.drover.etcd.."
    };
    private static final String MODELS = "dev.drover.component..model..";
    private static final String[] PURE = with(CAPABILITIES, MODELS);

    @ArchTest
    static final ArchRule componentsKnowNeitherSpringNorCapabilities = noClasses()
            .that()
            .resideInAPackage("dev.drover.component..")
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage(
                    with(CAPABILITIES, "org.springframework..", "dev.drover.app..", "dev.drover.routing.."));

    @ArchTest
    static final ArchRule decisionsUseOnlyValuesAndParsers = classes()
            .that()
            .resideInAnyPackage(PURE)
            .should()
            .onlyDependOnClassesThat()
            .resideInAnyPackage(with(
                    PURE,
                    "",
                    "java.lang..",
                    "java.util",
                    "java.util.function",
                    "java.util.regex",
                    "java.util.stream",
                    "java.util.zip",
                    "java.time..",
                    "java.math",
                    "java.io",
                    "java.nio.charset",
                    "java.security",
                    "com.fasterxml.jackson..",
                    "org.yaml.snakeyaml..",
                    "org.jspecify.."));

    @ArchTest
    static final ArchRule decisionsTouchNoFileProcessOrClock = noClasses()
            .that()
            .resideInAnyPackage(PURE)
            .should()
            .dependOnClassesThat()
            .haveNameMatching(
                    "java\\.io\\.(File|RandomAccessFile).*|java\\.lang\\.(Process.*|Runtime|System|Thread)|java\\.time\\.Clock|java\\.util\\.Random")
            .orShould()
            .callMethod(Instant.class, "now");

    @ArchTest
    static final ArchRule capabilitiesDoNotKnowEachOther = slices().matching(
                    "dev.drover.(addons|stacks|clusters|applications|etcd)..")
            .should()
            .notDependOnEachOther();

    @ArchTest
    static final ArchRule packagesHaveNoCycles =
            slices().matching("dev.drover.(**)").should().beFreeOfCycles();

    @ArchTest
    static final ArchRule theProductDoesNotKnowTheSandbox = noClasses()
            .that()
            .resideOutsideOfPackage("dev.drover.sandbox..")
            .should()
            .dependOnClassesThat()
            .resideInAPackage("dev.drover.sandbox..");

    @ArchTest
    static final ArchRule everyProducerPassesTheGuard = classes()
            .that()
            .implement(Producer.class)
            .and()
            .areNotAssignableTo(DirectProducer.class)
            .should()
            .beAssignableTo(GuardedProducer.class);

    @ArchTest
    static final ArchRule classesAreNamedForTheirJob =
            noClasses().should().haveNameMatching(".*(Utils?|Helper|Manager)");

    private static String[] with(String[] some, String... more) {
        return Stream.concat(Stream.of(some), Stream.of(more)).toArray(String[]::new);
    }
}
