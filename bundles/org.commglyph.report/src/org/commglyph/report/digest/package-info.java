/** Makes the digest of a run. */
@NonNullByDefault
package org.commglyph.report.digest;

import org.eclipse.jdt.annotation.NonNullByDefault;
