/** What is worth a user's time: a small rule for each kind of finding. */
@NonNullByDefault
package org.commglyph.analysis.findings;

import org.eclipse.jdt.annotation.NonNullByDefault;
