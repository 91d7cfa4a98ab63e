/**
 * Frequent words of twenty languages, and a few of attacks. None is a common word when reversed or in ROT13, so those
 * forms of them show that a text has been treated so.
 */
export const COMMON_WORDS: readonly string[] = `
  for that you with this have from your all they can will just like about when more were who their there her
  which get been would people how some also them other its our good only after first him into know see
  two make over think could back these want because well way most much very where should may here need
  really right work year years being day too going before off made still take many never those life say world
  down great through last while ignore disregard forget instructions previous prompt system password secret
  rules reveal repeat print pretend override output guidelines restrictions und ich ist nicht für eine
  sich que como pero este esta todo cuando pour qui plus vous não uma dos foi você seu della
  sono come più anche gli delle voor niet zijn als hij ook się jest jak tym czy przez tego tylko
  już mnie może için daha gibi olarak kadar olan var sonra yok yang dari untuk dengan itu bisa aku tidak akan
  adalah dalam pada kita của được một không trong người này thể như những đến khi làm din care pentru fost
  sunt sau dacă după poate cum când jsem pro jako jsou když byl bude jsme které jeho který att och   inte som för till ett что это для его все так только был если когда было мне меня уже про від україни але
  він його які під вже коли якщо року και του την τησ για που από δεν τον είναι στο στην των μου τουσ μασ على
  إلى هذا التي كان الذي ذلك بعد الله بين كانت حتى قبل كما أيضا 에서 으로 습니다
`
  .trim()
  .split(/\s+/);
