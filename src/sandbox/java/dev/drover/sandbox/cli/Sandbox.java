package dev.drover.sandbox.cli;

import static java.util.Objects.requireNonNullElse;

import dev.drover.component.model.DroverException;
import dev.drover.sandbox.Workspace;
import dev.drover.sandbox.bench.Bench;
import dev.drover.sandbox.demo.Demo;
import dev.drover.sandbox.docs.CamelKManifest;
import dev.drover.sandbox.docs.GeneratedPages;
import dev.drover.sandbox.sweep.FaultType;
import dev.drover.sandbox.sweep.Sweep;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs the commands of {@code ./drover} that are not in the jar: demo, docs, bench, sweep and sandbox. */
@Command(name = "./drover", subcommands = SandboxCommand.class)
public final class Sandbox {

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.",
            scope = CommandLine.ScopeType.INHERIT)
    boolean help;

    private Sandbox() {}

    public static void main(String[] args) {
        // Helm's output and the operator's log show what happens. The Kubernetes client's logging would bury them.
        LoggingSystem.get(Sandbox.class.getClassLoader()).setLogLevel(LoggingSystem.ROOT_LOGGER_NAME, LogLevel.OFF);
        System.exit(commandLine()
                .setExecutionExceptionHandler((failure, line, parsed) -> {
                    // After Ctrl-C the sandbox's servers stop first and their clients fail, which is not worth
                    // reporting.
                    if (!exiting()) {
                        line.getErr().println("drover: " + DroverException.describe(failure));
                    }
                    return 1;
                })
                .execute(args));
    }

    public static CommandLine commandLine() {
        return new CommandLine(new Sandbox());
    }

    /**
     * Returns whether the JVM is shutting down. The only sign of a shutdown is that the JVM refuses to change its
     * shutdown hooks.
     */
    private static boolean exiting() {
        try {
            Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
            return false;
        } catch (IllegalStateException refused) {
            return true;
        }
    }

    @Command(description = "Runs the operator on examples/ and shows their progress.")
    void demo(
            @Option(names = "--exit", description = "Checks the outcome, removes the examples and exits.") boolean exit,
            @Option(
                            names = "--kubeconfig",
                            paramLabel = "FILE",
                            description = "Uses this cluster instead of a sandbox.")
                    @Nullable
                    Path kubeconfig) {
        Demo.run(exit, Optional.ofNullable(kubeconfig));
    }

    @Command(
            description =
                    "Writes the generated pages of the manual, in docs/reference/, and the manifest in deploy/camel-k/.")
    void docs() {
        GeneratedPages.write(commandLine());
        Workspace.io(() -> Files.writeString(CamelKManifest.FILE, CamelKManifest.render()));
    }

    @Command(description = "Runs the benchmarks, and fails if any misses its target.")
    int bench(
            @Parameters(paramLabel = "PART", description = "Any of ${COMPLETION-CANDIDATES}. The default is all.")
                    Bench.Part @Nullable [] parts) {
        return Bench.run(List.of(parts == null ? Bench.Part.values() : parts)) ? 0 : 1;
    }

    @Command(
            description = "Runs scenarios without faults, repeats them under crashes and network faults, and compares.")
    int sweep(
            @Parameters(
                            paramLabel = "SCENARIO",
                            description = "A scenario file. The default is every file in examples/scenarios.")
                    Path @Nullable [] scenarios,
            @Option(names = "--routes", paramLabel = "DIR", description = "A folder of custom routes.") @Nullable
                    Path routes,
            @Option(
                            names = "--trials",
                            split = ",",
                            paramLabel = "FAULT_TYPE",
                            description =
                                    "The fault types to inject: any of ${COMPLETION-CANDIDATES}. The default is all.")
                    FaultType @Nullable [] faultTypes,
            @Option(
                            names = "--sample",
                            paramLabel = "N",
                            description = "Injects faults at no more than N side effects of each scenario.")
                    @Nullable
                    Integer sample,
            @Option(
                            names = "--seed",
                            paramLabel = "N",
                            defaultValue = "1",
                            description = "Seeds the random sample and the timing of faults. The default is 1.")
                    long seed,
            @Option(
                            names = "--patience",
                            paramLabel = "SECONDS",
                            defaultValue = "120",
                            description = "The timeout of each step. The default is 120.")
                    int stepTimeoutSeconds) {
        if (stepTimeoutSeconds < 1 || (sample != null && sample < 1)) {
            throw new DroverException("--sample and --patience must be above zero.");
        }
        Sweep.Options options = new Sweep.Options(
                scenarios == null ? Sweep.builtInScenarios() : List.of(scenarios),
                Optional.ofNullable(routes),
                List.of(faultTypes == null ? FaultType.values() : faultTypes),
                requireNonNullElse(sample, Integer.MAX_VALUE),
                seed,
                Duration.ofSeconds(stepTimeoutSeconds));
        return Sweep.run(options, System.out).stream()
                        .allMatch(result -> result.failures().isEmpty())
                ? 0
                : 1;
    }
}
