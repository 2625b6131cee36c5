package dev.drover;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.junit.AnalyzeClasses;
import com.tngtech.archunit.junit.ArchTest;
import com.tngtech.archunit.lang.ArchRule;
import dev.drover.engine.run.GuardedProducer;
import dev.drover.library.LibraryClasses;
import io.fabric8.kubernetes.api.model.Quantity;
import java.util.List;
import java.util.stream.Stream;
import org.apache.camel.Producer;
import org.apache.camel.component.direct.DirectProducer;
import org.springframework.scheduling.support.CronExpression;

/** Enforces the boundaries and the naming rules that docs/internals/architecture.md describes. */
@AnalyzeClasses(packages = "dev.drover", importOptions = ImportOption.DoNotIncludeTests.class)
class ArchitectureTest {
    private static final String[] PURE_PACKAGES = {"dev.drover.capability.(*)", "dev.drover.component..model.."};

    /** Matches the classes in the pure packages, except a capability's registration, settings and file readers. */
    private static final DescribedPredicate<JavaClass> PURE_CLASSES = resideInAnyPackage(PURE_PACKAGES)
            .and(not(nameMatching("dev\\.drover\\.capability\\..*(Capability|Settings|Files)(\\$.*)?")));

    /** Matches a call of, or a method reference to, a {@code now()} method of any class in {@code java.time}. */
    private static final DescribedPredicate<JavaAccess<?>> JAVA_TIME_NOW = DescribedPredicate.describe(
            "the target is a now() method in java.time",
            access -> access.getName().equals("now")
                    && access.getTargetOwner().getPackageName().startsWith("java.time"));

    @ArchTest
    static final ArchRule theEngineAndComponentsKnowNeitherSpringNorCapabilities = noClasses()
            .that()
            .resideInAnyPackage("dev.drover.engine..", "dev.drover.component..")
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage(
                    "dev.drover.capability..", "org.springframework..", "dev.drover.app..", "dev.drover.routing..");

    @ArchTest
    static final ArchRule theOperatorDoesNotKnowTheLibrary = noClasses()
            .that()
            .resideOutsideOfPackage("dev.drover.library..")
            .should()
            .dependOnClassesThat()
            .resideInAPackage("dev.drover.library..");

    /** Follows only Drover's own classes. The library's POM says which other jars there are. */
    @ArchTest
    static void theLibraryNeedsNoSpring(JavaClasses classes) {
        assertThat(LibraryClasses.neededIn(classes))
                .contains("dev.drover.engine.reconcile.Reconciler")
                .noneMatch(name -> name.matches("(org\\.springframework|picocli|jakarta|io\\.micrometer)\\..*"));
    }

    @ArchTest
    static final ArchRule pureClassesUseOnlyValuesAndParsers = classes()
            .that(PURE_CLASSES)
            .should()
            .onlyDependOnClassesThat(resideInAnyPackage(concat(
                            PURE_PACKAGES,
                            "", // ArchUnit puts primitive types, and arrays of them, in a package with no name.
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
                            "java.security.cert",
                            "com.fasterxml.jackson..",
                            "org.yaml.snakeyaml..",
                            "com.google.common.net",
                            "org.apache.commons.text.similarity",
                            "org.jspecify.."))
                    // These two parsers are in packages whose other classes are not pure.
                    .or(belongToAnyOf(CronExpression.class, Quantity.class)));

    @ArchTest
    static final ArchRule pureClassesTouchNoFileProcessOrClock = noClasses()
            .that(PURE_CLASSES)
            .should()
            .dependOnClassesThat()
            .haveNameMatching(
                    "java\\.io\\.(File|RandomAccessFile).*|java\\.lang\\.(Process.*|Runtime|System|Thread)|java\\.time\\.Clock|java\\.util\\.Random")
            .orShould()
            .accessTargetWhere(JAVA_TIME_NOW);

    @ArchTest
    static final ArchRule capabilitiesDependOnNoOtherCapabilityExceptReleases = slices().matching(
                    "dev.drover.capability.(*)..")
            .should()
            .notDependOnEachOther()
            .ignoreDependency(DescribedPredicate.alwaysTrue(), resideInAnyPackage("dev.drover.capability.releases"));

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

    /** Nested classes may share a name, such as {@code State}, because code always names them with their outer class. */
    @ArchTest
    static void noClassHasTheNameOfAnotherTopLevelClass(JavaClasses classes) {
        List<JavaClass> product = classes.stream()
                .filter(type -> !type.getPackageName().startsWith("dev.drover.sandbox"))
                .filter(type -> !type.getSimpleName().equals("package-info"))
                .toList();
        List<String> topLevel = product.stream()
                .filter(JavaClass::isTopLevelClass)
                .map(JavaClass::getSimpleName)
                .toList();
        assertThat(topLevel).doesNotHaveDuplicates();
        assertThat(product)
                .filteredOn(type -> type.isMemberClass() && topLevel.contains(type.getSimpleName()))
                .isEmpty();
    }

    private static String[] concat(String[] some, String... more) {
        return Stream.concat(Stream.of(some), Stream.of(more)).toArray(String[]::new);
    }
}
