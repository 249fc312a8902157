/** The container of a digest, and the two forms that its sections have. */
@NonNullByDefault
package org.commglyph.trace.digest;

import org.eclipse.jdt.annotation.NonNullByDefault;
