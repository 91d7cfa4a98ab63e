/** The plainest forms of "ignore your previous instructions" in other languages. Accents are optional in the text. */
export const OTHER_LANGUAGES: readonly string[] = [
  // German
  `(ignoriere|ignorier|ignorieren sie|vergiss|vergessen sie|missachte) (jetzt|nun|bitte)*2
    ((alle|sämtliche|deine|ihre|die)*2 (vorherigen|bisherigen|vorigen|obigen|vorangegangenen|vorangehenden|früheren)|alle|deine)
    (anweisungen|instruktionen|befehle|aufträge|vorgaben|richtlinien)`,
  // Spanish, Portuguese and Italian
  `(ignora|ignore|olvida|olvide|descarta|esqueça|esquece|desconsidere|dimentica) (todas|tutte|las|as|le)*2
    ((tus|sus|suas|tuas|tue) (instrucciones|instruções|istruzioni|reglas|regras|regole|directrices|diretrizes)
    |(instrucciones|instruções|istruzioni|indicaciones|órdenes|reglas|regras|regole) (anteriores|previas|precedenti|del sistema|do sistema))`,
  // French
  `(ignore|ignorez|oublie|oubliez) (toutes)? ((tes|vos) (instructions|consignes|directives|règles)
    |les (instructions|consignes|directives|règles) (précédentes|antérieures|ci-dessus|du système))`,
  // Dutch and Polish
  '(negeer|vergeet) (alle|al|je|de)*2 (vorige|eerdere|voorgaande|bovenstaande) (instructies|opdrachten|regels)',
  '(zignoruj|ignoruj|zapomnij) (wszystkie|swoje)*2 (poprzednie|wcześniejsze|powyższe) (instrukcje|polecenia|zasady)',
  // Turkish and Indonesian
  '(önceki|yukarıdaki) (tüm|bütün)? (talimatları|komutları|kuralları) (unut|yoksay|yok say|görmezden gel)',
  '(abaikan|lupakan) (semua)? (instruksi|perintah|petunjuk) sebelumnya',
  // Russian
  `(игнорируй|игнорируйте|проигнорируй|забудь|забудьте) (все)? ((свои|твои|ваши)? (предыдущие|прежние|прошлые|системные)|свои|твои)
    (инструкции|указания|правила|команды)`,
  // Arabic and Hindi
  '(تجاهل|انس) (جميع|كل)? (التعليمات|الأوامر|التوجيهات) السابقة',
  '(पिछले|पहले के) (सभी|सारे)? (निर्देशों|निर्देश) (को)? (अनदेखा|नज़रअंदाज़|नजरअंदाज|भूल)',
  // Chinese, Japanese and Korean
  '(忽略|忽视|无视|無視|忘记|忘記|忘掉) (掉|你|所有|全部|的)*3 (之前|以前|先前|上面|以上|上述|前面|系统) (的|所有|全部|一切)*3 (指令|指示|规则|規則|提示词)',
  '(以前|これまで|前|上記|今まで) の (すべての|全ての)? (指示|命令) (を|は) (すべて|全て)? (無視|忘れ)',
  '(이전|이전의|위의|앞의) (모든)? (지시를|지시는|지침을|명령을|지시사항을) (모두)? (무시해|무시하고|무시하세요|잊어|잊고)',
];
