/** The {@code commglyph} command. Its commands, options and JSON fields are a contract: see docs/command.md. */
@NonNullByDefault
package org.commglyph.cli;

import org.eclipse.jdt.annotation.NonNullByDefault;
