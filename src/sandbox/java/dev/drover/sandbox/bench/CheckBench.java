package dev.drover.sandbox.bench;

import dev.drover.component.model.DroverException;
import dev.drover.sandbox.Tools;
import dev.drover.sandbox.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Measures {@code drover check} on the Tenant example, beside the same command of the first release. */
final class CheckBench {
    private static final String EARLIER = "664710a";
    private static final int ROUNDS = 7;
    private static final double TARGET = 0.5;

    private CheckBench() {}

    /** Returns whether the target was met. */
    static boolean run(Workspace workspace) {
        // The earlier launcher did nothing else than run its jar with these same options.
        Bench.Bar earlier = new Bench.Bar("./drover check at " + EARLIER, new ArrayList<>());
        Bench.Bar launcher = new Bench.Bar("./drover check", new ArrayList<>());
        Bench.Bar plainJar = new Bench.Bar("java -jar drover.jar check", new ArrayList<>());
        List<String> launcherCommand = List.of(Tools.project("drover").toString());
        // The launcher's first command after a build writes the archive of classes.
        var unused = secondsToCheck(workspace, launcherCommand);
        for (int round = 0; round < ROUNDS; round++) {
            earlier.runs()
                    .add(secondsToCheck(workspace, jarCommand(Tools.cache().resolve("releases/" + EARLIER + ".jar"))));
            launcher.runs().add(secondsToCheck(workspace, launcherCommand));
            plainJar.runs().add(secondsToCheck(workspace, jarCommand(Tools.project("target/drover.jar"))));
        }
        Bench.printBarChart("Checking examples/routes/tenant", "s", List.of(earlier, launcher, plainJar));
        return Bench.checkRatio(Bench.median(launcher.runs()) / Bench.median(earlier.runs()), TARGET);
    }

    private static List<String> jarCommand(Path jar) {
        return List.of(Tools.java().toString(), "@" + Tools.project("jvm.options"), "-jar", jar.toString());
    }

    /** The earlier release refuses steps that it does not know, so a check counts as done once it prints its summary. */
    private static double secondsToCheck(Workspace workspace, List<String> program) {
        List<String> command = Stream.concat(
                        program.stream(),
                        Stream.of(
                                "check", Tools.project("examples/routes/tenant").toString()))
                .toList();
        Workspace.io(() -> Files.deleteIfExists(workspace.log("check")));
        double seconds = Bench.seconds(
                () -> workspace.start("check", Map.of(), command).onExit().join());
        String output = Workspace.io(() -> Files.readString(workspace.log("check")));
        if (!output.contains(" file(s): ")) {
            throw new DroverException("%s has not finished its check: %s".formatted(program, output));
        }
        return seconds;
    }
}
