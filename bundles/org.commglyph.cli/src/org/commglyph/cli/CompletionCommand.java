package org.commglyph.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
        name = "completion",
        description = {"Prints the completion script for bash and zsh.", "To use it: source <(commglyph completion)"})
final class CompletionCommand extends Subcommand {
    @Override
    void run() {
        out().print(AutoComplete.bash(root().name(), root().commandLine()));
    }
}
