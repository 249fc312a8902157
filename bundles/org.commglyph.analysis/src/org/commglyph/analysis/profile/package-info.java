/** Where the time goes, by function. */
@NonNullByDefault
package org.commglyph.analysis.profile;

import org.eclipse.jdt.annotation.NonNullByDefault;
