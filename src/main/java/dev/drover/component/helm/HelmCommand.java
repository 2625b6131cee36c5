package dev.drover.component.helm;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * This record describes one run of the Helm program.
 *
 * @param input the standard input, which holds the values
 * @param plugins the folder in which Helm looks for plug-ins, if the command needs one
 * @param output the file that receives the standard output, which is otherwise discarded
 */
record HelmCommand(List<String> arguments, String input, Optional<Path> plugins, Optional<Path> output) {

    static HelmCommand of(List<String> arguments) {
        return new HelmCommand(arguments, /* input= */ "", Optional.empty(), Optional.empty());
    }

    @Override
    public String toString() {
        return "helm " + String.join(" ", arguments);
    }
}
