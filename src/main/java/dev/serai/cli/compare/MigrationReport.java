package dev.serai.cli.compare;

import dev.serai.checks.migration.Migration;
import dev.serai.checks.migration.Mismatch;
import dev.serai.cli.check.ReportMarkdown;
import dev.serai.manifests.Manifests;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** A comparison of two ways in, for a terminal or for a comment on a pull request. */
public record MigrationReport(Migration migration, Manifests manifests) {
    private static final int WITNESSES = 3;
    private static final int HOSTS = 20;

    public List<String> text() {
        List<String> lines = new ArrayList<>(List.of(migration.from() + " -> " + migration.to()));
        migration.causes().forEach((cause, all) -> {
            lines.addAll(List.of("", (cause.certain() ? "differs: " : "cannot be judged: ") + cause.what()));
            all.stream()
                    .limit(WITNESSES)
                    .forEach(each -> lines.addAll(List.of(
                            "  " + each.witness() + "  (" + each.before().rule().route() + ")",
                            "    from   " + Mismatch.answer(each.before()),
                            "    to     " + Mismatch.answer(each.after()),
                            "    cause  " + source(each.source()))));
            more(all.size() - WITNESSES).ifPresent(line -> lines.add("  " + line));
            lines.add("  remedy: " + cause.advice());
        });
        lines.addAll(List.of("", "Notes"));
        migration.notes().forEach(note -> lines.add("  " + note));
        lines.add("");
        equalHosts().ifPresent(hosts -> lines.add("Proved equal: " + hosts));
        lines.add(counts());
        return lines.stream().map(Text::line).toList();
    }

    public List<String> markdown() {
        UnaryOperator<String> code = ReportMarkdown::code;
        List<String> lines = new ArrayList<>(
                List.of("### Serai: " + code.apply(migration.from().toString()) + " to "
                        + code.apply(migration.to().toString())));
        migration.causes().forEach((cause, all) -> {
            lines.addAll(List.of(
                    "",
                    "#### " + (cause.certain() ? "Differs: " : "Cannot be judged: ") + code.apply(cause.what()),
                    ""));
            all.stream()
                    .limit(WITNESSES)
                    .forEach(each -> lines.add("- %s<br>from %s<br>to %s<br>cause %s"
                            .formatted(
                                    code.apply(each.witness().toString()),
                                    code.apply(Mismatch.answer(each.before())),
                                    code.apply(Mismatch.answer(each.after())),
                                    code.apply(source(each.source())))));
            more(all.size() - WITNESSES).ifPresent(line -> lines.add("- " + line));
            lines.addAll(List.of("", "Remedy: " + code.apply(cause.advice())));
        });
        lines.addAll(List.of("", "#### Notes", ""));
        migration.notes().forEach(note -> lines.add("- " + code.apply(note)));
        equalHosts().ifPresent(hosts -> lines.addAll(List.of("", "Proved equal: " + code.apply(hosts))));
        lines.addAll(List.of("", counts()));
        return lines;
    }

    private Optional<String> equalHosts() {
        List<String> hosts = migration.hosts(Migration.Result.EQUAL);
        return hosts.isEmpty()
                ? Optional.empty()
                : Optional.of(String.join(", ", hosts.subList(0, Math.min(HOSTS, hosts.size())))
                        + more(hosts.size() - HOSTS).map(rest -> " " + rest).orElse(""));
    }

    private static Optional<String> more(int left) {
        return left > 0 ? Optional.of("and " + left + " more, which -o json lists") : Optional.empty();
    }

    private String counts() {
        return "Hosts: %s proved equal, %s differ, %s cannot be judged."
                .formatted(
                        migration.hosts(Migration.Result.EQUAL).size(),
                        migration.hosts(Migration.Result.DIFFERS).size(),
                        migration.hosts(Migration.Result.UNJUDGED).size());
    }

    private String source(FieldRef field) {
        return (field.path().isEmpty() ? "" : field.path().replace("metadata.annotations.", "") + " of ")
                + field.object()
                + manifests
                        .find(field.object())
                        .map(manifest -> " (" + manifest.source(field.path()) + ")")
                        .orElse("");
    }
}
